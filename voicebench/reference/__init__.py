"""The bundled agent: a separate program that knows only the policy, the tools and what it hears."""
