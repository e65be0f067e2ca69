"""The household's recipe book and the cookbook: finding, reading, bringing in and keeping recipes."""
