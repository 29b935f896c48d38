"""What is said about the formulas in ../layers/: names, titles, reasons and remarks."""
