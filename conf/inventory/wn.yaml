# inventory=NAME:VERSION: a wordnet that the wn package has, or can download
_target_: wsdbench.resources.lmf.load_by_name
about:
  terms: ["${...name}", wordnet]
name: ???
