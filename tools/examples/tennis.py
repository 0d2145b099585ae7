"""Play-Tennis: the fourteen days on which textbooks work Naive Bayes by hand."""

from tools.examples.example import TableExample

DAYS = """\
No Sunny Hot High Weak
No Sunny Hot High Strong
Yes Overcast Hot High Weak
Yes Rain Mild High Weak
Yes Rain Cool Normal Weak
No Rain Cool Normal Strong
Yes Overcast Cool Normal Strong
No Sunny Mild High Weak
Yes Sunny Cool Normal Weak
Yes Rain Mild Normal Weak
Yes Sunny Mild Normal Strong
Yes Overcast Mild High Strong
Yes Overcast Hot Normal Weak
No Rain Mild High Strong"""

EXAMPLE = TableExample(
    id="tennis",
    title="Play-Tennis",
    question="Is this a day for tennis?",
    label_column="Play",
    category_columns=("Outlook", "Temperature", "Humidity", "Wind"),
    credit="J. R. Quinlan, Induction of Decision Trees, 1986, with the names in T. Mitchell, Machine Learning, 1997",
    licence="A textbook table of 14 rows, quoted for teaching",
    source="https://doi.org/10.1007/BF00116251",
    samples=(
        "Outlook = Sunny; Temperature = Cool; Humidity = High; Wind = Strong",
        "Outlook = Overcast; Temperature = Cool; Humidity = High; Wind = Strong",
        "Outlook = Rain; Temperature = Hot; Humidity = Normal; Wind = Weak",
    ),
    rows=lambda _: map(str.split, DAYS.splitlines()),
    # The books work it without smoothing, and a student will compare with their 0.795.
    settings={"smoothing": "0"},
)
