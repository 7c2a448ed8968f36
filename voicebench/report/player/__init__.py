"""The overview and the call player: the data that their pages show, and two ways to deliver them."""
