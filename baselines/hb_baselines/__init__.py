"""Scripted and learned policies for HeroBattle, and the means to train and compare them."""
