"""Games whose secrets are equations, such as 12+35=47: Nerdle and FoCdle."""
