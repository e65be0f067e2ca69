"""What single words mean: foods, numbers and lengths of time. Rules may use these; sentences are the grammar's."""
