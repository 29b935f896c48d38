"""What is said about the formulas in model/layers/: names, titles, reasons and remarks."""
