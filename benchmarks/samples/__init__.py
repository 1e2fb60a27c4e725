"""The forces, battles and campaigns that are measured."""
