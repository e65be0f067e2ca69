"""What works on every other action: confirming, answering, undoing and correcting."""
