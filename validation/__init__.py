"""Measures Maxton's errors against exact answers. scripts/validate runs it."""
