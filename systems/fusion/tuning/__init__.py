"""What SemCor teaches the fusion family: `fusion_semcor`."""
