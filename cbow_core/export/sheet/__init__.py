"""A Calculation as the content of web/sheet/, for the app and for the live file alike."""
