"""Dice, pools of them, and the distribution of a roll."""
