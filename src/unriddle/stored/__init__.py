"""Opens what earlier releases stored. No package below this one knows that there were any."""
