"""Invented answers to “What would you change at work?”, a line each, by their subject."""

ANSWERS = {
    "parking": """\
Parking is impossible after nine
More parking spaces please
I can never find a space in the car park
The car park is too small and badly lit
Parking permits cost far too much
Free parking for staff on late shifts
Sort out the parking
I drive round for twenty minutes looking for a space
Somewhere safe to leave my car
Parking charges went up again this year
Visitors take all the spaces in the car park
Cheaper parking""",
    "food": """\
Better food in the canteen
The canteen closes too early
More vegetarian options at lunch
Food is cold and overpriced
Healthier meals would be nice
The coffee is awful
Queues in the canteen take up my whole lunch break
Hot food for the night shift
Canteen prices are too high
I bring my own lunch because the food is so bad
Fresh fruit and salad in the canteen
Vegan meals""",
    "pay": """\
Higher pay
My salary has not kept up with inflation
We need a pay rise
Pay overtime properly
Salaries are lower than at other employers
A bonus at Christmas
Fair pay for the same job
No rise in three years, and the rent keeps going up
Better wages
The pay does not reflect the responsibility
Review the salary bands
Equal pay and a decent pension""",
    "manager": """\
My manager never listens
Managers should communicate more clearly
Better communication from senior management
I would like regular feedback from my manager
Management does not listen to staff
Less micromanagement
Train the managers
We hear about decisions last, communication is poor
My line manager is never available
Senior managers should visit the floor and listen
More honest feedback
Management changes its mind every week""",
    "it": """\
My laptop is very slow
The computers crash all the time
Wifi keeps dropping in the meeting rooms
New laptops
The software is out of date
Faster computers and a second screen
The printer never works
IT support takes days to fix a laptop
Slow wifi
Replace the old computers
Logging in takes ten minutes, the system is so slow
Update the software on our laptops""",
}
