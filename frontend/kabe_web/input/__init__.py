"""Pointers and keys turned into moves. Nothing here touches the DOM."""
