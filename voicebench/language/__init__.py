"""What a turn says, as typed acts and values. What follows from it is for the caller and the audit."""
