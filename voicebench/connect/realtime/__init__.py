"""OpenAI's Realtime and Live protocols. Realtime is also the protocol of `ws://` agents."""
