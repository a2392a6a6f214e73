"""An evaluator of the language in which AMD's manuals say what each instruction does."""
