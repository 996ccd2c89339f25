"""One module for each verb, which declares its arguments and does its work."""
