"""What the pages share: state, controls and the views drawn in the browser."""
