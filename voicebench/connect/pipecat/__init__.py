"""Pipecat bots, on their own websocket or on SmallWebRTC. Both carry RTVI messages beside the audio."""
