"""Troika players."""
