# The words of our office
_target_: office.build
