"""Decks and a reading site that need no network and no Python."""

from .deck import SlidesExporter, write_slides
from .site import write_site

__all__ = ["SlidesExporter", "write_site", "write_slides"]
