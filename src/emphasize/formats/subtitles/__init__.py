"""Subtitles: SubRip, WebVTT and Advanced SubStation, scored by sentence across cues."""
