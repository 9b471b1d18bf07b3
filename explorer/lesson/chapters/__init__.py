"""A file a chapter. Bold type introduces a term of the glossary, and nothing else."""
