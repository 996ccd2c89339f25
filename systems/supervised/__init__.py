"""References that are trained on SemCor, to show what labels buy."""
