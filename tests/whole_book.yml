# The contents that the tests read, whatever an instructor has chosen in _toc.yml.
format: jb-book
root: chapters/index
parts:
  - caption: Chapters
    numbered: 2
    chapters:
      - file: chapters/01-definitions
      - file: chapters/02-optimal-constants
      - file: chapters/03-outliers
      - file: chapters/04-huber
      - file: chapters/05-r-squared
      - file: chapters/06-percentage-errors
      - file: chapters/07-quantile-loss
      - file: chapters/08-choosing
      - file: chapters/09-uncertainty
      - file: chapters/10-case-study
      - file: chapters/11-real-models
  - caption: Practice
    chapters:
      - file: chapters/questions
      - file: chapters/progress
      - file: chapters/score-your-own
  - caption: Appendices
    chapters:
      - file: chapters/formulas
      - file: chapters/glossary
      - file: chapters/libraries
      - file: chapters/data
      - file: chapters/bibliography  # stays for as long as any page cites a work
