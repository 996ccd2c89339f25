"""What several families of systems use."""
