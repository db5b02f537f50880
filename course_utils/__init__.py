"""Helpers that serve the lessons of the linear regression course."""
