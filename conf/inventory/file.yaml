# inventory=FILE: a glossary, a wordnet in LMF, or the labels of a Senseval sample
_target_: wsdbench.resources.inventory_file.load_inventory
path: ???
