"""The browser's services: the DOM, storage, the network and files."""
