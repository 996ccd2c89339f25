# Open English WordNet 2025, through the wn package
defaults:
  - wn
  - _self_
name: oewn:2025
