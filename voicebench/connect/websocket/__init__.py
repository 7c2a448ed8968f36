"""What every protocol of JSON over a websocket shares."""
