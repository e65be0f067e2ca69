"""Each page draws a household as it is now, and changes nothing."""
