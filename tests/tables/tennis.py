"""Play-Tennis (Quinlan 1986), with the temperatures and humidities of Witten and Frank's numeric form."""

DAYS = [
    ("Sunny", "Hot", "High", "Weak", "No", 85, 85),
    ("Sunny", "Hot", "High", "Strong", "No", 80, 90),
    ("Overcast", "Hot", "High", "Weak", "Yes", 83, 86),
    ("Rain", "Mild", "High", "Weak", "Yes", 70, 96),
    ("Rain", "Cool", "Normal", "Weak", "Yes", 68, 80),
    ("Rain", "Cool", "Normal", "Strong", "No", 65, 70),
    ("Overcast", "Cool", "Normal", "Strong", "Yes", 64, 65),
    ("Sunny", "Mild", "High", "Weak", "No", 72, 95),
    ("Sunny", "Cool", "Normal", "Weak", "Yes", 69, 70),
    ("Rain", "Mild", "Normal", "Weak", "Yes", 75, 80),
    ("Sunny", "Mild", "Normal", "Strong", "Yes", 75, 70),
    ("Overcast", "Mild", "High", "Strong", "Yes", 72, 90),
    ("Overcast", "Hot", "Normal", "Weak", "Yes", 81, 75),
    ("Rain", "Mild", "High", "Strong", "No", 71, 91),
]
HEADER = "Outlook,Temperature,Humidity,Wind,Play\n"
TENNIS = HEADER + "".join(",".join(day[:5]) + "\n" for day in DAYS)
NUMERIC_TENNIS = HEADER + "".join(f"{sky},{heat},{damp},{wind},{play}\n" for sky, _, _, wind, play, heat, damp in DAYS)
ROLES = {"category_columns": ["Outlook", "Temperature", "Humidity", "Wind"]}
NUMERIC_ROLES = {"category_columns": ["Outlook", "Wind"], "number_columns": ["Temperature", "Humidity"]}
COOL_DAY = {"Outlook": "Sunny", "Temperature": "Cool", "Humidity": "High", "Wind": "Strong"}
NUMERIC_DAY = {"Outlook": "Sunny", "Temperature": 66, "Humidity": 90, "Wind": "Strong"}
