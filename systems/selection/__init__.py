"""Choosing which context words a base system sees."""
