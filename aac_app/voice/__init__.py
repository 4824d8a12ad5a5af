"""Everything Sayso plays: `speaker.Speaker` for speech, `alerts.Alerts` for Call and the selection click."""
