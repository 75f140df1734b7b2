"""Slides for each chapter, from its lecture in lectures/. See docs/lectures.md."""
