"""Making the classifier's weights from fonts. A running site needs none of this."""
