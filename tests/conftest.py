from hypothesis import settings

# Seeded, so that a failure here is a failure everywhere.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
