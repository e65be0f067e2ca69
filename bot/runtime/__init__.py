"""What carries an update to its turn and the replies back: intake, workers, jobs and the outbox."""
