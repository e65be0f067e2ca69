"""The people at the table: what they eat, what they have told and what they must do."""
