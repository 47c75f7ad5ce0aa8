"""The browser's services: the DOM, storage, the network, files and dates. Nothing here knows the game."""
