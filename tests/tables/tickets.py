"""A text beside a category and a number."""

TICKETS = """Message,Channel,Amount,Team
please refund my order,mail,80,billing
refund the double charge,mail,120,billing
the invoice is wrong,chat,60,billing
charge on my invoice,mail,95,billing
the app will crash,chat,10,tech
crash on login,chat,25,tech
login is slow,mail,40,tech
"""
TICKET_ROLES = {
    "label_column": "Team",
    "text_columns": ["Message"],
    "category_columns": ["Channel"],
    "number_columns": ["Amount"],
}
