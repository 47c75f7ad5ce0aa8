"""What the page knows about a game and its address. Nothing here touches the DOM."""
