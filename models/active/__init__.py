"""Active learning (first paper, §2.3.4): the model asks about the words that it is least sure of.

start      the model that learning starts from: an empty one, or another with more types
pool       the unlabelled documents, and the labels given so far
learner    labels in, a recogniser out
new_types  a type that the starting model lacks, from a few examples
strategies which candidates to ask about first
questions  a part of the pool, scored and turned into questions
simulation a labelled corpus in the annotator's place
curves     what is measured on the way
"""
