"""A user's own terms, as an inventory or as an addition to one."""

from wsdbench.resources.glossary.building import load_glossary, with_glossary

__all__ = ["load_glossary", "with_glossary"]
