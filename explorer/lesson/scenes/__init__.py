"""What a step shows. Each scene turns the reader's desk into numbers and a picture."""
