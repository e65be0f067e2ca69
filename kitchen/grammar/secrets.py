"""The old place of `kitchen.lexicon.secrets`."""

from kitchen.lexicon.secrets import masked as masked
