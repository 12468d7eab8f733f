"""Tag: nobody is ever out, and the first side to make three tags wins."""
