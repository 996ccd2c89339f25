# 41 nouns in BNC, Sports and Finance sentences; its `test` part leaves out the ten development nouns
_target_: wsdbench.datasets.koeling.read
agreement: majority  # or plurality
nouns: null
