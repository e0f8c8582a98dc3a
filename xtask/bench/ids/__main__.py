import pentaform_random as random

for number in range(1000):
    random.Id(f"id{number}", byte_length=8)
