"""Getting things in without typing: files, photos and voice, and the preview that they lead to."""
