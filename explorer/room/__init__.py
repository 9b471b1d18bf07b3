"""A live class: the teacher's slides, the phones that follow them, and the store between them."""
