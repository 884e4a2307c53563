"""Treason players."""
